"""A calendar file with a daily reminder, so that no server is needed for one."""

from datetime import UTC, datetime, time, timedelta

from blackjack.training.store import facts
from blackjack.training.store.settings import Settings
from blackjack.training.today.budget import minutes_a_day

_HOUR = time(19)
_DAYS_WITH_NO_TRIP = 30


def reminder(settings: Settings) -> str:
    """Return an iCalendar reminder to practise each evening until the trip, or else for a month.

    Its time has no zone, so it follows the person's clock. Its id is always the same, so that a
    calendar can take a newer file in place of the last.
    """
    today = facts.now().date()
    days = (settings.trip - today).days if settings.trip else 0
    start = datetime.combine(today, _HOUR)
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//blackjack//practice//EN",
        "BEGIN:VEVENT",
        "UID:daily-practice@blackjack",
        f"DTSTAMP:{facts.now().astimezone(UTC):%Y%m%dT%H%M%SZ}",
        f"DTSTART:{start:%Y%m%dT%H%M%S}",
        f"DTEND:{start + timedelta(minutes=minutes_a_day(settings)):%Y%m%dT%H%M%S}",
        f"RRULE:FREQ=DAILY;COUNT={days if days > 0 else _DAYS_WITH_NO_TRIP}",
        "SUMMARY:Blackjack practice",
        "BEGIN:VALARM",
        "ACTION:DISPLAY",
        "DESCRIPTION:Blackjack practice",
        "TRIGGER:PT0S",
        "END:VALARM",
        "END:VEVENT",
        "END:VCALENDAR",
    ]
    return "".join(f"{line}\r\n" for line in lines)
