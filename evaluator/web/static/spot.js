// A spot is a game, the players' hands, the board and the dead cards. Its rows hold their text.
import { CardField, PlayerField } from "./field.js";

export const FEWEST_PLAYERS = 2;

export class Spot {
  constructor(game, { hands = [], board = "", dead = "" }, seed, onChange) {
    this.game = game;
    this.seed = seed;

    this.players = [];
    for (let seat = 0; seat < Math.max(hands.length, FEWEST_PLAYERS); seat++) {
      this.players.push(new PlayerField({ seat, text: hands[seat] ?? "", game, onChange }));
    }
    this.board = new CardField({ title: "Board", text: board, size: game.board, game, onChange });
    this.dead = new CardField({ title: "Dead", text: dead, size: Infinity, game, onChange });

    // A link may give a board to a game that has none. It is shown, so that it can be deleted.
    const showsBoard = game.board > 0 || board !== "";
    this.tableFields = showsBoard ? [this.board, this.dead] : [this.dead];
    this.fields = [...this.players, ...this.tableFields];
  }

  get texts() {
    return {
      game: this.game.name,
      hands: this.players.map((player) => player.text),
      board: this.board.text,
      dead: this.dead.text,
    };
  }

  get requestBody() {
    const hands = this.players.map((player) => player.hand);
    return JSON.stringify({ ...this.texts, hands });
  }

  get isBlank() {
    return this.fields.every((field) => field.isBlank);
  }

  get usedCards() {
    return this.fields.flatMap((field) => field.cards ?? []);
  }

  get firstFieldWithRoom() {
    return this.fields.find((field) => field.hasRoom) ?? this.dead;
  }
}
