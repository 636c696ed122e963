"""Language models. They only ever propose."""
