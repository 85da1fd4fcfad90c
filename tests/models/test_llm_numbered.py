from tieout.models.llm.numbered import NumberedList


def test_what_does_not_fit_takes_neither_room_nor_a_number():
    listed = NumberedList(room=40)
    assert listed.add("a", "Sales rose.", heading="Halden")
    assert not listed.add("b", "Costs rose. " * 20)
    assert not listed.add("c", "Costs rose.", heading="Marlowe " * 40)
    assert listed.add("d", "Debt fell.")
    assert not listed.add("e", "Costs rose. " * 5)
    assert listed.items == ["a", "d"]
    assert listed.lines == ["\nHalden", "[1] Sales rose.", "[2] Debt fell."]
