// Setting up a game: its rules, and who plays.

import { button, fill, h, icon, iconButton } from "../dom.js";
import { nameField, toggle } from "../forms.js";
import { call, memory, session } from "../server.js";
import { go, setBar } from "../shell.js";
import { coachWords } from "../table/menu.js";
import { t } from "../words.js";
import { rulesForm } from "./rules-form.js";

/** How this game was last set up. */
export const lastChoice = (game) =>
  memory.get(`setup ${game}`) ?? {
    rules: { game, preset: "house", changes: {} },
    players: [{ name: "" }],
    coach: false,
    real_dice: false,
  };

// The form as it stands, which a change of language must not wipe.
let draft = null;
addEventListener("hashchange", () => (draft = null), { capture: true });

async function openTable(name, body, control) {
  control.disabled = true;
  try {
    go(`/table/${(await call(name, body)).table}`);
  } catch (error) {
    control.disabled = false;
    throw error;
  }
}

export const startGame = (choice, control) => openTable("start", choice, control);

export async function setupScreen(place, signal, what) {
  const isShared = what === "friends";
  const game = what === "blackjack" ? what : "yacht";
  setBar({ title: isShared ? t("Yacht with friends") : t("New game") });
  const { games } = await call("games");
  const form = games[game];
  if (draft?.what !== what) draft = { what, choice: lastChoice(game) };
  const { choice } = draft;
  const hostName = nameField({ required: true, value: memory.get("name") });
  const submit = button(
    ".gold.big",
    { type: "submit" },
    isShared ? t("Open a table") : t("Start the game"),
  );
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isShared) await openTable("share", { rules: choice.rules, name: hostName.value }, submit);
    else await startGame(choice, submit);
    memory.set(`setup ${game}`, choice);
    if (isShared) memory.set("name", hostName.value);
  };
  const option = (key, title, detail) =>
    toggle(title, detail, choice[key], (on) => (choice[key] = on));
  const people = isShared
    ? [
        h("label.field", {}, t("Your name"), hostName),
        h("p.note", {}, t("Next you get a link and a QR code for up to five friends.")),
      ]
    : [
        playerList(choice.players, form.max_players),
        option("coach", ...coachWords()),
        game === "yacht" &&
          option("real_dice", t("Real dice"), t("You throw, and the page keeps the score.")),
      ];
  fill(
    place,
    h(
      "form.page.setup",
      { onsubmit },
      h(
        "section.panel",
        {},
        h("h2", {}, t("{game}: rules", { game: form.title })),
        rulesForm(form, choice.rules),
      ),
      h("section.panel.who", {}, h("h2", {}, t("Players")), people),
      h("div.submit", {}, submit),
    ),
  );
}

/** Edits `players` in place. */
function playerList(players, most) {
  const root = h("div.player-list");
  const add = (player, title) => {
    const onclick = () => {
      players.push(player);
      draw();
      if (!player.bot) [...root.querySelectorAll("input")].at(-1).focus();
    };
    return button(".small", { "data-id": title, onclick }, icon("add"), title);
  };
  const row = (player, place) => {
    const label = t("Player {number}", { number: place + 1 });
    const field = () =>
      nameField({
        value: player.name,
        required: place > 0,
        placeholder: place ? t("Name") : t("Your name (optional)"),
        "aria-label": label,
        oninput: (event) => (player.name = event.target.value),
      });
    const remove = () => {
      players.splice(place, 1);
      draw();
    };
    return h(
      "li",
      {},
      h(
        "span.avatar",
        { "aria-hidden": true, "data-seat": place },
        player.bot ? icon("bot") : place + 1,
      ),
      player.bot ? h("span.name", {}, session.bots[player.bot]) : field(),
      place > 0 && iconButton("close", t("Remove {name}", { name: label }), remove),
    );
  };
  function draw() {
    const bots = Object.entries(session.bots).map(([bot, title]) => add({ bot }, title));
    const more =
      players.length < most && h("div.buttons", {}, add({ name: "" }, t("Person")), bots);
    fill(root, h("ul.seats", {}, players.map(row)), more);
  }
  draw();
  return root;
}
