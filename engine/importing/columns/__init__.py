"""Tables to roles: what each column is."""
