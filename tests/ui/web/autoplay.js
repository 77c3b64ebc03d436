/**
 * Plays the table's page with no pause. Gives the milliseconds that each move and each advice took
 * to be shown. Each sight of the table is also logged, for whoever may kill the page.
 */
async ({ rounds, advises, pause = 0 }) => {
  const stage = document.getElementById("stage");
  const times = { move: [], advice: [] };
  const find = (selector) => stage.querySelector(selector);
  const until = (isSo) =>
    new Promise((done) => {
      const watcher = new MutationObserver(() => isSo() && done(watcher.disconnect()));
      watcher.observe(stage, { attributes: true, childList: true, subtree: true });
      if (isSo()) done(watcher.disconnect());
    });
  const isReady = () => stage.matches(".asking[aria-busy=false]") && find("#controls button");
  const timed = async (kind, button, isDone) => {
    const start = performance.now();
    button.click();
    await until(() => isReady() && isDone());
    times[kind].push(performance.now() - start);
    await new Promise((wake) => setTimeout(wake, pause));
  };

  await until(isReady);
  for (let dealt = 0; dealt < rounds || !find(".bet"); ) {
    const cards = [...stage.querySelectorAll(".own .card")].map((card) => card.dataset.face);
    const bar = document.querySelector(".standing").textContent;
    console.log(JSON.stringify({ dealt, cards, bar, isOpen: !find(".bet") }));
    const move = (name) => find(`#controls [data-command=${name}]:not([aria-disabled])`);
    if (advises && move("stand")) {
      await timed("advice", find("[data-command=advice]"), () => find("#talk .call"));
    }
    const best = /: (\w+)\./.exec(find("#talk .call")?.textContent)?.[1];
    const hasFew = cards.length < 3 && !advises;
    const chosen = find(".bet .primary") ?? move("decline") ?? move(best) ?? (hasFew && move("hit"));
    dealt += Boolean(find(".bet"));
    const before = find("#felt").innerHTML;
    await timed("move", chosen || move("stand"), () => find("#felt").innerHTML !== before);
  }
  return times;
};
