"""A site as a Gazebo world. Gazebo's x is east and its y is north, the reverse of the site's, and z = 0 at home."""
