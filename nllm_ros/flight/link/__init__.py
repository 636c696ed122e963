"""The way to the vehicle: MAVLink, and PX4's dialect of it."""
