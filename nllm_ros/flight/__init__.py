"""Flying approved plans on PX4, and stopping them. Begin with ``executor.py``.

Four words mean one thing each:

    stop     the emergency stop
    latch    the state that a stop sets, which is kept on disk until ``resume``
    hold     a halt that does not latch: HOVER, the ``hold`` service, or a plan that has failed
    pause    the PX4 command by which a stop and a hold both brake

Hold, Takeoff, Return and Land, with capitals, are PX4's flight modes.
"""
