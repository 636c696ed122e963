"""Two ways to reach a vehicle. Both carry real MAVLink bytes, and the tests cannot tell them apart."""

from pymavlink import mavutil

from nllm_ros.sim import Setup, StandIn


class StandInLink:
    """The stand-in in this process. Time passes only while we listen, so a loaded machine changes nothing."""

    def __init__(self, stand_in=None):
        self.stand_in = stand_in or StandIn(Setup(camera=False, gimbal=False))

    def write(self, packet):
        self.stand_in.receive(packet)

    def read(self):
        return b"".join(self.stand_in.advance(self.stand_in.now_s + 0.05))

    def close(self):
        pass


class UrlLink:
    def __init__(self, url):
        self._connection = mavutil.mavlink_connection(url)

    def write(self, packet):
        self._connection.write(packet)

    def read(self):
        self._connection.select(0.05)
        return b"".join(iter(lambda: self._connection.recv(4096) or b"", b""))

    def close(self):
        self._connection.close()
