// Offers known customers as a name or a phone number is typed, and fills in the one that is picked.

const list = document.getElementById("known-customers");
const name = list?.closest("form").elements.customer;
let offered = [];
let marked = -1;
let asking;

function show(customers) {
  offered = customers;
  list.replaceChildren(
    ...customers.map((known, index) => {
      const item = document.createElement("li");
      item.id = `known-customer-${index}`;
      item.role = "option";
      item.dir = "auto";
      item.textContent = [known.customer, known.address, known.phone].filter(Boolean).join(" · ");
      // A click would come after the field has lost the focus, and the list with it.
      item.addEventListener("pointerdown", (event) => {
        event.preventDefault();
        pick(known);
      });
      return item;
    }),
  );
  list.hidden = customers.length === 0;
  name.ariaExpanded = String(!list.hidden);
  mark(-1);
}

function mark(index) {
  marked = index;
  [...list.children].forEach((item, at) => (item.ariaSelected = String(at === index)));
  name.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
}

function close() {
  asking?.abort();
  show([]);
}

function pick(known) {
  for (const [field, value] of Object.entries(known)) name.form.elements[field].value = value;
  close();
  name.form.elements.title.focus();
}

async function ask() {
  if (name.value.trim().length < 2) return close();
  asking?.abort();
  asking = new AbortController();
  const address = `/known-customers?${new URLSearchParams({ search: name.value })}`;
  try {
    const reply = await fetch(address, { headers: { "X-Jobsheet-Script": "search" }, signal: asking.signal });
    if (reply.ok) show(await reply.json());
  } catch {
    // The form works without suggestions.
  }
}

function onKey(event) {
  if (list.hidden) return;
  if (event.key === "ArrowDown") mark((marked + 1) % offered.length);
  else if (event.key === "ArrowUp") mark((marked <= 0 ? offered.length : marked) - 1);
  else if (event.key === "Enter" && marked >= 0) pick(offered[marked]);
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
}

if (list) {
  Object.assign(name, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
  name.setAttribute("aria-controls", list.id);
  name.addEventListener("input", ask);
  name.addEventListener("keydown", onKey);
  name.addEventListener("blur", close);
}
