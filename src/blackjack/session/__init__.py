"""One sitting at a table: dealer, coach and saved progress together. Both front ends drive it."""
