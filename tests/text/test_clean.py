from tieout.text.clean import tidy


def test_text_that_looks_the_same_is_the_same():
    assert tidy("Ertra\u0308ge \u200e net\u00ad\n") == "Erträge net"
