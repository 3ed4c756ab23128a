// Keeps a page up to date. It asks for the page again, and replaces those of its `data-live` regions
// that have changed. A region that is in use waits for the next time.

// A page that has something marked `data-follows-changes` is watched as work goes on. Any other
// only has counts in its tabs.
const PAUSE_MS = document.querySelector("[data-follows-changes]") ? 1000 : 20_000;
const PATIENCE_MS = 10_000;

const regions = (page) => [...page.querySelectorAll("[data-live]")];
// What the server last sent of each region. The page's own copy changes as it is used.
const shown = new Map(regions(document).map((region) => [region.id, region.outerHTML]));
let knownTag = "";
let answeredAt = new Date();

function isInUse(region) {
  const selection = getSelection();
  const hasTyping = [...region.querySelectorAll("textarea, input[type=text]")].some(
    (field) => field.value !== field.defaultValue || field === document.activeElement,
  );
  return (
    hasTyping ||
    document.querySelector(".dragged") ||
    region.querySelector("form[aria-busy]") ||
    (!selection.isCollapsed && selection.containsNode(region, true))
  );
}

// What finds a link, a checkbox or a button again after its region is replaced.
const identity = (element) =>
  element.getAttribute("href") ?? element.ariaLabel ?? element.form?.getAttribute("action") + element.textContent;

function replace(region, fresh) {
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const refusals = [...region.querySelectorAll(".refusal:not(:empty)")];
  region.className = fresh.className;
  region.replaceChildren(...fresh.childNodes);
  // A refusal is often caused by the very change that has now arrived, and must stay to be read.
  region.append(...refusals);
  if (focused && focused !== region) {
    const again = [...region.querySelectorAll(focused.tagName)].find((it) => identity(it) === identity(focused));
    again?.focus({ preventScroll: true });
  }
  region.dispatchEvent(new Event("replaced", { bubbles: true }));
}

async function refresh() {
  const reply = await fetch(location.href, {
    headers: { "X-Jobsheet-Script": "live", "If-None-Match": knownTag },
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  document.getElementById("signed-out").hidden = reply.status !== 401;
  if (reply.status >= 500) throw new Error(reply.statusText);
  if (reply.status !== 200) return;

  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  knownTag = reply.headers.get("ETag") ?? "";
  for (const fresh of regions(page)) {
    const region = document.getElementById(fresh.id);
    if (!region || shown.get(fresh.id) === fresh.outerHTML) continue;
    if (isInUse(region)) {
      knownTag = "";
      continue;
    }
    shown.set(fresh.id, fresh.outerHTML);
    replace(region, fresh);
  }
}

async function keepRefreshing() {
  const offline = document.getElementById("offline");
  if (!document.hidden) {
    try {
      await refresh();
      answeredAt = new Date();
      offline.hidden = true;
    } catch {
      offline.querySelector("time").textContent = answeredAt.toTimeString().slice(0, 5);
      offline.hidden = false;
    }
  }
  setTimeout(keepRefreshing, PAUSE_MS);
}

if (shown.size > 0) setTimeout(keepRefreshing, PAUSE_MS);
