/** Start a page's script. The phone's app does that itself, and stops it when the page goes. */

// It fails to come if the page is left first.
const script = await import(`./${document.body.dataset.script}.js`).catch(console.warn);
script?.start(new AbortController().signal);

export {};
