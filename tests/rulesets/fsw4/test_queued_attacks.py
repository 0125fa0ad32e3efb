from tests.support.fsw4 import GOTHS, IMPERIALS, position


def two_fronts():
    table = position().put(IMPERIALS, "D6", Battleship=1, Cruiser=1, Frigate=1)
    return table.put(GOTHS, "D5", Frigate=1).put(GOTHS, "C5", Frigate=1).turn(IMPERIALS)


def test_queued_attacks_are_private_and_are_all_fought_in_one_wait():
    table = two_fronts().dice(12, 1, 8, 1)
    table.order("move D6 1 battleship to D5", "queue", "move D6 1 cruiser to C5", "queue", "move D6 1 frigate to D7")
    assert "D5" not in table.told(0)
    before = table.prompt.id, table.game.main.waits
    table.order("end")
    assert [table.at(area) for area in ("D5", "C5", "D7")] == [{"Battleship": 1}, {"Cruiser": 1}, {"Frigate": 1}]
    assert (table.game.round, table.game.main.waits) == (3, before[1])


def test_fight_carries_out_the_queue_and_then_asks():
    table = two_fronts().dice(12, 1, 8, 1)
    table.order("move D6 1 battleship to D5", "queue", "move D6 1 cruiser to C5", "fight")
    assert (table.at("C5"), table.prompt.title) == ({"Cruiser": 1}, "give orders for the Imperials")


def test_a_queued_force_cannot_be_ordered_again():
    table = two_fronts().order("move D6 1 battleship to D5", "queue")
    assert "Battleship" not in table.no("move D6 1 battleship to C5").partition(":")[2]


def test_a_plan_stops_when_a_retreat_reinforces_its_next_target():
    table = two_fronts().put(GOTHS, "D5", Frigate=1).doctrine(GOTHS, retreat=101).dice(12, 1, 1)
    table.order("move D6 1 battleship to D5", "queue", "move D6 1 cruiser to C5", "queue", "move D6 1 frigate to D7")
    table.order("end")
    assert (table.at("C5"), table.at("D6")) == ({"Frigate": 2}, {"Cruiser": 1, "Frigate": 1})
    assert "enemies at C5 that you had not planned to fight" in table.told(table.player)
    assert "dropped: Fight at C5; Move 1 Frigate from D6 to D7" in table.told(table.player)
    assert "planned" not in table.told(0)
    table.dice(8, 1, 1, 8, 1).order("fight")
    assert table.at("C5") == {"Cruiser": 1}


def test_time_running_out_starts_no_queued_attack():
    table = two_fronts().order("move D6 1 battleship to D5", "queue", "move D6 1 frigate to D7")
    table.time_out()
    assert (table.at("D6"), table.at("D7")) == ({"Battleship": 1, "Cruiser": 1}, {"Frigate": 1})
