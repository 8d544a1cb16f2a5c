// All that the shared screens know of a game. Each game's folder supplies it: a Game in index.js,
// and a Play in play.js, which is fetched only where its board is shown.

/** @import { Children } from "../dom.js" */

/**
 * @typedef {object} Game
 * @property {() => Children} art For its tile on the front page.
 * @property {() => Element} emblem For lists.
 * @property {boolean} hasRealDice
 * @property {Record<string, () => Promise<Screen>>} screens Its own, each at `#/NAME`.
 * @property {() => Children} homeLinks To those screens, from its tile.
 * @property {(choice: import("../screens/last-choice.js").Choice) => Children} [soloOptions] For
 *   the set-up form, while one person plays alone.
 * @property {(choice: import("../screens/last-choice.js").Choice) => Children} [options] For the
 *   set-up form, whoever plays.
 * @property {{ name: string, title: () => string, screen: () => Promise<DrillScreen> }} [drill] One beside that of
 *   its positions, at `#/drill/NAME/SYSTEM/FROM/PLAYER`.
 */

/**
 * @template Scene
 * @typedef {object} Play
 * @property {string} name
 * @property {() => Children} art For a lobby.
 * @property {new (on: Handlers) => Board<Scene>} Board
 * @property {new (link: string) => Strip<Scene>} [Strip]
 * @property {(table: LiveTable<Scene>) => MenuItem[]} menuItems
 * @property {() => [keys: string, meaning: string][]} keys
 * @property {(scene: Scene) => number | null} seatOnTurn
 * @property {(scene: Scene) => boolean} hasDecision Whether the coach has anything to say.
 * @property {(scene: Scene, seat?: number | null) => string} prompt What is awaited, in words.
 * @property {(scene: Scene, prompt: string) => Scene} withPrompt
 * @property {(scene: Scene) => string} spoken The position, for a screen reader.
 */

/**
 * @template Scene
 * @typedef {object} Board
 * @property {HTMLElement[]} parts
 * @property {(frame: Frame<Scene>, state?: BoardState) => Promise<void>} show Resolves when the
 *   frame's motion is over.
 * @property {(move: string) => void} advise Light the move up.
 * @property {(move: string) => void} prepare Get the move ready, short of making it.
 * @property {(code: string) => boolean} press Returns whether it used the key.
 * @property {(faces: number[]) => void} [showHeld]
 * @property {() => boolean} [dropEntry] Discard what is half entered. Returns whether there was any.
 */

/**
 * @template Scene
 * @typedef {{ scene: Scene, event?: string, news?: string }} Frame
 */

/**
 * @typedef {object} BoardState
 * @property {boolean} [active] Whether this player may move.
 * @property {number[] | null} [held]
 * @property {boolean} [awaitsThrow]
 * @property {boolean[]} [away] For each seat.
 * @property {boolean} [isShared] Whether each player has a device of their own.
 * @property {number | null} [seat] This player's, at a shared table.
 * @property {number | null} [movesFor] The seat that the player is asked to move for.
 * @property {string[][]} [answers] For each seat, the moves that wait for the others' answers.
 * @property {Children} [tools] Buttons to go beside the main one.
 * @property {Children} [instead] What to show in its place.
 */

/**
 * @typedef {object} Handlers
 * @property {(move: string) => unknown} [play]
 * @property {(faces: number[]) => unknown} [hold]
 * @property {(faces: number[]) => Promise<unknown>} [throw]
 * @property {Record<string, any>} [notes] Where the board keeps what a reload must not lose.
 */

/**
 * @template Scene
 * @typedef {object} LiveTable
 * @property {string} link
 * @property {Scene} scene
 * @property {boolean} mayMove
 * @property {boolean} mayGetHelp
 * @property {(move: string) => unknown} play
 */

/**
 * What lies above the board at a live table.
 * @template Scene
 * @typedef {object} Strip
 * @property {HTMLElement} root
 * @property {(scene: Scene, update: Server.Update) => void} follow
 * @property {(code: string) => boolean} press Returns whether it used the key.
 */

/**
 * A screen that is also given the tabs that lead to the other drills.
 * @typedef {(place: HTMLElement, signal: AbortSignal, tabs: HTMLElement, ...parts: string[]) => Promise<void>} DrillScreen
 */

/** @typedef {{ icon: string, label: string, choose: () => unknown }} MenuItem */

/**
 * Takes the element to fill, a signal that aborts when it is left, and the address's parts.
 * @typedef {(place: HTMLElement, signal: AbortSignal, ...parts: string[]) => void | Promise<void>} Screen
 */

export {};
