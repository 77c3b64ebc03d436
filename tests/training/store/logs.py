"""Taking in a log of sessions, and what is then logged."""

from tests.support import run

CLEAN = "date,hours,net\n2025-03-04,4.5,-1200\n2025-03-15,2,350.5\n"
READ = [("2025-03-04", 4.5, -1200), ("2025-03-15", 2, 350.5)]


def logged():
    return [
        (it["date"], it["hours"], it["net"]) for it in run("sessions", "--json").json["sessions"]
    ]


def take_in(file, *flags):
    return run("sessions", "import", file, "--bet", 25, *flags)
