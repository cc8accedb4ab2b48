"""Jobs, their reports, and the firm that signs them."""
