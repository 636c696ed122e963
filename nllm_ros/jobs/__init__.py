"""Where a job takes its photographs: pure geometry, which knows no limit, zone or vehicle."""
