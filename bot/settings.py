"""Settings, from the environment or a `.env` file in the working folder."""

from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from rulesets.kernel import Refusal


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="SPACEGM_", env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: Path = Field(default_factory=lambda: user_data_path("spacegm") / "spacegm.db")
    log_level: Literal["INFO", "WARNING", "ERROR"] = "INFO"
    """No DEBUG: at that level the libraries log message text, and with it sealed bids."""

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: object) -> object:
        return level.upper() if isinstance(level, str) else level


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problems = (f"SPACEGM_{str(each['loc'][0]).upper()}: {each['msg']}" for each in error.errors())
        raise Refusal("; ".join(problems)) from None
    except (OSError, UnicodeDecodeError) as error:
        raise Refusal(f"The .env file cannot be read as UTF-8 text: {error}") from None
