"""How things are put into words and pictures, for every front end."""
