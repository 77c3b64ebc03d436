"""Formats a simplified strategy's rules of thumb as text, Markdown, HTML or a CSV chart."""

from collections.abc import Callable, Mapping

from blackjack.analysis.charts import writing as chart_files
from blackjack.analysis.charts.best import solve
from blackjack.analysis.charts.chart import ROWS
from blackjack.analysis.simulator.scenario import ROUNDS_AN_HOUR
from blackjack.engine.rule_words import heading, staked
from blackjack.engine.rules import Rules, boxes_a_bet
from blackjack.engine.seats import usual_bet
from blackjack.report.figures import exact_money, money, percent
from blackjack.report.html import as_html, printed_page
from blackjack.training.coach.short_list import ShortList
from blackjack.training.coach.thumb_words import exceptions_text, surrender_text, thumb_text

_ORDER = "Look for a pair first. One that you do not split plays as its total."
_STYLE = "body { font-size: 13pt } li { margin-bottom: 0.4em } small { color: #555 }"


def rules_of(short: ShortList) -> list[tuple[str, str]]:
    """Return the text of each rule of thumb, paired with the text of its exceptions."""
    rules = [(thumb_text(t), exceptions_text(t)) for t in short.thumbs]
    return [(surrender_text(short.surrenders), ""), *rules] if short.surrenders else rules


def cost_text(short: ShortList, rules: Rules) -> str:
    bet = usual_bet(rules)
    an_hour = money(short.cost * bet * boxes_a_bet(rules) * ROUNDS_AN_HOUR)
    has_more = any(row.is_finer or row.table not in ROWS for row in solve(rules).chart.rows())
    further = ", or the chart's further rows" if has_more else ""
    switch = " Switch by the chart's points." if rules.switch else ""
    return (
        f"Without their exceptions{further}, these cost {percent(short.cost, sign=False)} of your "
        f"bet more than the full chart: {an_hour} an hour, "
        f"at {staked(exact_money(bet), rules)}.{switch}"
    )


def _markdown(short: ShortList, rules: Rules) -> str:
    items = [f"- {rule} *{but}*" if but else f"- {rule}" for rule, but in rules_of(short)]
    parts = ["# Rules of thumb", f"{heading(rules)}. {_ORDER}", "\n".join(items)]
    return "\n\n".join([*parts, cost_text(short, rules)]) + "\n"


def text_parts(short: ShortList, rules: Rules) -> list[str]:
    lines = [f"{rule}\n    {but}" if but else rule for rule, but in rules_of(short)]
    return [f"{heading(rules)}.\n{_ORDER}", "\n".join(lines), cost_text(short, rules)]


def _html(short: ShortList, rules: Rules) -> str:
    items = "".join(f"<li>{rule}<small>{but}</small>" for rule, but in rules_of(short))
    about, cost = as_html([f"{heading(rules)}. {_ORDER}"]), as_html([cost_text(short, rules)])
    return printed_page("Rules of thumb", _STYLE, about, f"<ul>{items}</ul>", cost)


def _csv(short: ShortList, rules: Rules) -> str:
    """Return the short list's strategy as a CSV chart, which `edge --chart` can read."""
    return chart_files.WRITERS[".csv"](short.chart, rules)


WRITERS: Mapping[str, Callable[[ShortList, Rules], str]] = {
    ".csv": _csv,
    ".md": _markdown,
    ".html": _html,
}
