"""Real sessions at a casino: what each brought, and whether that is luck."""
