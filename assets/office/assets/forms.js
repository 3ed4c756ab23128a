// Sends forms without leaving the page, so that a refusal is shown beside what was typed.
// Without this script they work as plain forms.

const phrase = (name) =>
  document.getElementById("phrases").content.querySelector(`[data-phrase="${name}"]`).textContent;

async function send(form, submitter) {
  const fields = new FormData(form, submitter);
  const hasFiles = form.enctype === "multipart/form-data";
  // A field named "action" hides the form's property of that name.
  const reply = await fetch(form.getAttribute("action"), {
    method: "POST",
    headers: { "X-Jobsheet-Script": "form" },
    body: hasFiles ? fields : new URLSearchParams(fields),
  });
  if (!reply.headers.get("Content-Type").startsWith("text/html")) return reply.json();
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const regions = [...page.querySelectorAll("[data-answer]")];
  // A proxy's own error page has none.
  if (regions.length === 0) throw new Error(reply.statusText);
  return { regions };
}

function showAnswer(regions, submitter) {
  const focused = document.activeElement.name;
  for (const fresh of regions) document.getElementById(fresh.id).replaceChildren(...fresh.childNodes);
  const first = document.getElementById(regions[0].id);
  // Someone who pressed a button is taken to the answer. Someone who changed a field stays in it.
  if (submitter) first.focus();
  else if (focused) document.getElementsByName(focused)[0]?.focus();
}

function go(path) {
  const target = new URL(path, location.href);
  const isHere = target.pathname + target.search === location.pathname + location.search;
  // Reloading keeps the place that the page is scrolled to.
  if (isHere) location.reload();
  else location.assign(target);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (form.ariaBusy || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;

  const refusal = form.querySelector(".refusal");
  refusal.textContent = "";
  form.ariaBusy = "true";
  const answer = await send(form, event.submitter).catch(() => ({ message: phrase("no-answer") }));
  if (answer.location) {
    // Some browsers would put the typing back into the reloaded page.
    form.autocomplete = "off";
    go(answer.location);
    return;
  }
  form.ariaBusy = null;
  if (answer.regions) {
    showAnswer(answer.regions, event.submitter);
    return;
  }
  for (const [name, value] of Object.entries(answer.fields ?? {})) form.elements[name].value = value;
  refusal.textContent = answer.message;
  refusal.scrollIntoView({ block: "nearest" });
  form.dispatchEvent(new Event("refused", { bubbles: true }));
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-previews]") && target.form.checkValidity()) target.form.requestSubmit();
});

// The Back button may bring a page back just as it was left.
addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});
