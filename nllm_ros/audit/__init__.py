"""The chained log that each node keeps, and the durable writes under it."""
