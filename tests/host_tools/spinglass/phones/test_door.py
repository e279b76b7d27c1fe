"""Who gets in, and to what."""


def test_a_phone_keeps_its_seat_when_the_host_restarts(party):
    ann, url = party.socket("Ann", 3), party.url
    party.restart()
    ann.reconnect()
    ann.until(lambda shown: shown["seat"] == 3 and shown["names"] == {"3": "Ann"})
    assert party.url == url
