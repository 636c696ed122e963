"""Flying approved plans on PX4, and stopping them."""
