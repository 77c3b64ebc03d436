"""The browser front end: a web app for playing, lessons, drills and analysis."""
