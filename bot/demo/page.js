
// Card Night. This is appended to SimCord's app.js, whose `ui`, `state` and `selections` it uses.
document.title = "Card Night";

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
      message.querySelector(".message-author")?.textContent === "Card Night"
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
