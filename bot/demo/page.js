
// Card Night. This is appended to SimCord's app.js, whose `ui`, `state` and `selections` it uses.
document.title = "Card Night";

function tabInAddress() {
  return new URLSearchParams(location.search).get("tab");
}

// The header leads to the DM and to any threads. With several people it says whose tab this is, and leads to the others.
{
  const nav = Object.assign(document.createElement("nav"), { className: "demo-tabs" });
  document.querySelector(".channel-header").append(nav);
  const go = (label, tab, current, awaited) => {
    const button = Object.assign(document.createElement("button"), { textContent: label });
    button.setAttribute("aria-current", current);
    button.classList.toggle("awaited", Boolean(awaited));
    if (awaited) button.title = `The game is waiting for ${label}`;
    button.addEventListener("click", () => dispatch("viewer", { viewer_id: tab }));
    return button;
  };
  let drawn = null;
  setInterval(() => {
    const about = state.snapshot?.demo;
    if (!about || JSON.stringify(about) === drawn) return;
    drawn = JSON.stringify(about);
    const { people, me, inDm, threads } = about;
    const tab = (person, dm) => `${person + 1}${dm ? "-dm" : ""}`;
    nav.replaceChildren(
      go("#cards", tab(me, false), !inDm && !threads.some((one) => one.shown)),
      ...threads.map((one) => go(`🧵${one.name.match(/\d+$/) ?? ""}`, `${me + 1}-${one.id}`, one.shown)),
      go("DM", tab(me, true), inDm),
    );
    if (people.length < 2) return;
    nav.append(
      document.createElement("hr"),
      ...people.map((one, index) => go(one.name, tab(index, inDm), index === me, one.awaited)),
    );
    document.title = `${people[me].awaited ? "● " : ""}${people[me].name} · Card Night`;
    history.replaceState(null, "", `?tab=${tab(me, inDm)}${location.hash}`);
  }, 100);
}

// Enter runs a command whose name is typed in full. Tab, or a click, offers its options.
document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (event.key !== "Enter" || box.id !== "channel-composer-input") return;
  const highlighted = document.querySelector(".command-entry[aria-selected=true] strong");
  if (highlighted?.textContent === box.value.trim().toLowerCase()) {
    // With the list closed, Enter sends the line as it is.
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
  }
}, { capture: true });

// A line that is sent while the page is busy waits its turn. SimCord would ignore the key.
document.addEventListener("submit", ({ target: form }) => {
  const box = document.querySelector("#channel-composer-input");
  const line = box?.value;
  if (!line || form !== box.form || !form.querySelector("#send-message").disabled) return;
  setTimeout(() => box.value === line && form.requestSubmit(), 50);
}, { capture: true });

// Keep the newest message in view, except while the player has scrolled away to read.
{
  let following = true;
  let newest = null;
  const follow = () => {
    if (following) ui.timeline.scrollTop = ui.timeline.scrollHeight;
  };
  for (const gesture of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    ui.timeline.addEventListener(gesture, () => { following = false; }, { passive: true });
  }
  ui.timeline.addEventListener("click", ({ target }) => {
    following = Boolean(target.closest(".component-button, [role=option]"));
  }, { capture: true });

  new MutationObserver(() => {
    const boards = [...ui.messageList.children].filter((message) =>
      !state.snapshot?.demo.inDm
      && message.querySelector(".message-author")?.textContent === "Card Night"
      && !message.querySelector(".message-ephemeral-note"));
    for (const board of boards) {
      board.classList.add("board");
      board.classList.toggle("latest-board", board === boards.at(-1));
    }
    following ||= ui.messageList.lastElementChild !== newest;
    newest = ui.messageList.lastElementChild;
    follow();
  }).observe(ui.messageList, { childList: true });
  new ResizeObserver(follow).observe(ui.messageList);
  setInterval(follow, 250); // SimCord may scroll back after a redraw.
}

// A menu shows what the bot says is chosen. Left to itself it remembers the last choice made at its
// position, and then sends nothing when that choice is made again.
{
  const observe = selections.observe;
  selections.observe = (...update) => {
    if (!state.dropdown) selections.reset();
    observe(...update);
    queueMicrotask(() => {
      if (!document.querySelector(".preview-select.is-open")) selections.closeDropdown();
    });
  };
}

// For page.css: how tall each message's picture was.
ui.messageList.addEventListener("load", ({ target }) => {
  if (!target.matches(".gallery-image")) return;
  target.closest(".channel-message").style.setProperty("--picture-height", `${target.height}px`);
}, { capture: true });

// Countdowns count down, as Discord's do.
{
  const words = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  let clock = { said: null, at: 0 };
  setInterval(() => {
    const said = state.profile.presentationTime;
    if (said !== clock.said) clock = { said, at: performance.now() };
    const now = Date.parse(said) + performance.now() - clock.at;
    for (const time of ui.messageList.querySelectorAll("time.discord-timestamp")) {
      const seconds = Math.round((Date.parse(time.dateTime) - now) / 1000);
      if (/^in |second|^now$/.test(time.textContent) && seconds < 60) {
        time.textContent = words.format(Math.max(0, seconds), "second");
      }
    }
  }, 250);
}
