"""Settings, from the environment or a `.env` file in the working folder."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import (
    Field,
    HttpUrl,
    SecretStr,
    UrlConstraints,
    ValidationError,
    ValidationInfo,
    WebsocketUrl,
    field_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from rulesets.kernel import Refusal


class WebSettings(BaseSettings):
    """Those of the browser board, which is off unless it has both an address and a port."""

    model_config = SettingsConfigDict(
        env_prefix="SPACEGM_", env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    web_url: HttpUrl | None = None
    web_port: int | None = Field(default=None, ge=1, le=65535, validate_default=True)
    web_host: str = "127.0.0.1"
    """The interface to listen on. By default only a proxy on the same machine can reach it."""

    @property
    def web_origin(self) -> str:
        """As a browser writes it in an Origin header."""
        return str(self.web_url or "").rstrip("/")

    @field_validator("web_url")
    @classmethod
    def _is_a_whole_site(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and (url.path != "/" or url.query or url.fragment or url.username):
            raise ValueError("it must be a host name of its own with no path, such as https://board.example.org")
        return url

    @field_validator("web_port")
    @classmethod
    def _comes_with_an_address(cls, port: int | None, given: ValidationInfo) -> int | None:
        if "web_url" in given.data and (port is None) != (given.data["web_url"] is None):
            raise ValueError("set both SPACEGM_WEB_URL and SPACEGM_WEB_PORT, or neither")
        return port


class Settings(WebSettings):
    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: Path = Field(default_factory=lambda: user_data_path("spacegm") / "spacegm.db")
    log_level: Literal["INFO", "WARNING", "ERROR"] = "INFO"
    """No DEBUG: at that level the libraries log message text, and with it sealed bids."""
    api_url: HttpUrl = HttpUrl("https://discord.com/api/v10")
    gateway_url: WebsocketUrl = WebsocketUrl("wss://gateway.discord.gg/")
    proxy: HttpUrl | None = None
    user_limit: int = Field(default=240, ge=0)
    """Commands, presses and DMs a minute from one user. 0 is no limit."""
    requests_per_second: int = Field(default=45, ge=1, le=100_000)
    """Discord allows 50, unless it has agreed to more."""
    privacy_url: Annotated[HttpUrl, UrlConstraints(max_length=300)] | None = None
    """The host's privacy notice, to which `/privacy` links."""
    keep_days: int | None = Field(default=None, ge=1, le=36_500)
    """A finished game is deleted after so many days. Unless it is set, none is."""

    @field_validator("token")
    @classmethod
    def _fits_a_header(cls, token: SecretStr | None) -> SecretStr | None:
        # Docker's --env-file keeps quotes, and Discord's own examples put "Bot" in front.
        text = token.get_secret_value().strip().strip("\"'").removeprefix("Bot ").strip() if token else ""
        if not (text.isascii() and text.isprintable()):
            raise ValueError("it holds a line break or a character that no token has; copy it again")
        return SecretStr(text) if text else None

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: object) -> object:
        return level.upper() if isinstance(level, str) else level


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problems = (f"{_variable(str(problem['loc'][0]))}: {problem['msg']}" for problem in error.errors())
        raise Refusal("; ".join(problems)) from None
    except (OSError, UnicodeDecodeError) as error:
        raise Refusal(f"The .env file cannot be read as UTF-8 text: {error}") from None


def _variable(field: str) -> str:
    return field if field.isupper() else f"SPACEGM_{field.upper()}"
