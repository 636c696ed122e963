"""rosbag2 folders, read and written without ROS."""
