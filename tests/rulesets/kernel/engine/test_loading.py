import json

import pytest
from pydantic import BaseModel, ValidationError, computed_field

from rulesets.kernel.engine.loading import UnknownFields, load_whole


class Purse(BaseModel):
    coins: int = 0

    @computed_field
    def empty(self) -> bool:
        return not self.coins


class Notes(BaseModel, extra="allow"):
    pass


class Stall(BaseModel):
    purses: dict[int, list[Purse]] = {}
    notes: Notes = Notes()


@pytest.mark.parametrize("form", [json.dumps, dict])
def test_a_field_that_would_be_dropped_is_named_without_its_value(form):
    with pytest.raises(UnknownFields, match=r"purses\.2\.0\.gold") as caught:
        load_whole(Stall, form({"purses": {"2": [{"gold": 777}]}}))
    assert "777" not in str(caught.value)


def test_computed_and_allowed_fields_still_load():
    stall = Stall(purses={1: [Purse(coins=3)]}, notes=Notes(motto="Buy"))
    assert load_whole(Stall, stall.model_dump_json()) == stall


def test_a_wrong_value_is_still_an_error():
    with pytest.raises(ValidationError):
        load_whole(Purse, {"coins": "many", "empty": False})
