"""Thin rclpy shells. No other package imports rclpy."""
