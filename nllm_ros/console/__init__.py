"""The operator's web page and its server. It knows ROS only through ``link.RosLink``."""
