// Setting up a game: its rules, and who plays.

import { button, fill, findAll, h, icon, iconButton } from "../dom.js";
import { coachToggle, nameField, toggle } from "../forms.js";
import { GAMES, gameOrFirst } from "../games/index.js";
import { draft, memory } from "../memory.js";
import { call, session } from "../server.js";
import { setBar } from "../shell.js";
import { t } from "../words.js";
import { lastChoice, rememberChoice } from "./last-choice.js";
import { openTable, startGame } from "./opening.js";
import { rulesForm } from "./rules-form.js";

/** @type {import("../games/adapter.js").Screen} */
export async function setupScreen(place, signal, wanted, company) {
  const game = gameOrFirst(wanted);
  const isShared = company === "friends";
  setBar({ title: isShared ? t("With friends") : t("New game") });
  const games = await call("games");
  if (signal.aborted) return;
  const form = games[game];
  const choice = draft("choice", lastChoice(game));
  const host = draft("host", { name: memory.get("name") ?? "" });
  const submit = button(
    ".gold.big",
    { type: "submit" },
    isShared ? t("Open a table") : t("Start the game"),
  );
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (isShared)
      await openTable(
        "share",
        { rules: choice.rules, name: host.name, counting: choice.counting },
        submit,
      );
    else await startGame(choice, submit);
    rememberChoice(choice);
    if (isShared) memory.set("name", host.name);
  };
  const solo = h("fieldset.solo", {}, GAMES[game].soloOptions?.(choice));
  const onPlayers = () => {
    solo.hidden = solo.disabled = choice.players.length > 1 || !solo.firstChild;
  };
  const people = isShared
    ? [
        h("label.field", {}, t("Your name"), nameField(host, { required: true })),
        h(
          "p.note",
          {},
          t("Next you get a link and a QR code for up to {count} friends.", {
            count: form.max_players - 1,
          }),
        ),
      ]
    : [
        playerList(choice.players, form.max_players, game, onPlayers),
        solo,
        coachToggle(choice.coach, (coach) => Object.assign(choice, { coach })),
        GAMES[game].hasRealDice &&
          toggle(
            t("Real dice"),
            t("You throw, and the page keeps the score."),
            choice.real_dice,
            (real_dice) => Object.assign(choice, { real_dice }),
          ),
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
      h("section.panel.who", {}, h("h2", {}, t("Players")), people, GAMES[game].options?.(choice)),
      h("div.submit", {}, submit),
    ),
  );
}

/**
 * Edits `players` in place.
 * @type {(players: Server.Player[], most: number, game: string, onChange: () => void) => HTMLElement}
 */
function playerList(players, most, game, onChange) {
  const root = h("div.player-list");
  /** @type {(player: Server.Player, title: string) => HTMLElement} */
  const add = (player, title) => {
    const onclick = () => {
      players.push(player);
      draw();
      if (!player.bot) findAll(root, "input").at(-1)?.focus();
    };
    return button(".small", { "data-id": title, onclick }, icon("add"), title);
  };
  /** @type {(player: Server.Player, place: number) => HTMLElement} */
  const row = (player, place) => {
    const label = t("Player {number}", { number: place + 1 });
    const field = () =>
      nameField(player, {
        required: place > 0,
        placeholder: place ? t("Name") : t("Your name (optional)"),
        "aria-label": label,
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
      player.bot ? h("span.name", {}, session.bots[game][player.bot]) : field(),
      place > 0 && iconButton("close", t("Remove {name}", { name: label }), remove),
    );
  };
  function draw() {
    const bots = Object.entries(session.bots[game]).map(([bot, title]) => add({ bot }, title));
    const more =
      players.length < most && h("div.buttons", {}, add({ name: "" }, t("Person")), bots);
    fill(root, h("ul.seats", { "data-moment": players.length }, players.map(row)), more);
    onChange();
  }
  draw();
  return root;
}
