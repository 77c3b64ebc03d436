/**
 * The game's pages are under a secret path, which alone is sent its cookie. This port's own storage
 * remembers that path, so that a bookmark without it still leads in.
 */
try {
  const { root, game } = document.documentElement.dataset;
  const known = localStorage.getItem(`root of ${game}`);
  if (root) {
    localStorage.setItem(`root of ${game}`, root);
  } else if (known && !location.pathname.startsWith(`${known}/`)) {
    const page = location.pathname.replace(/^\/at\/[^/]+/, "");
    location.replace(`${known}${page || "/"}${location.search}${location.hash}`);
  }
} catch {
  // Storage is turned off, so only the link and a whole address lead in.
}
