"""Sites drawn in other tools: reading them, checking them and drawing them. Nothing here runs in flight."""
