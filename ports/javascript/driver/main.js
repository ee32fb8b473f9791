// Serves the deckcheck protocol on standard input and output.

import process from "node:process";
import { pipeline } from "node:stream/promises";

import { Session } from "./session.js";

const BLOCK_LENGTH = 65_536;

/** Answers the requests in few writes, and holds no text back at the end. */
function* answerAll(session, requests) {
  let block = "";
  for (const request of requests) {
    for (const text of session.answer(request)) {
      block += text;
      if (block.length >= BLOCK_LENGTH) {
        yield block;
        block = "";
      }
    }
  }
  if (block) yield block;
}

async function* serve(chunks) {
  const session = new Session();
  let unfinished = "";
  for await (const chunk of chunks) {
    const requests = (unfinished + chunk).split("\n");
    unfinished = requests.pop();
    yield* answerAll(session, requests);
  }
  if (unfinished) yield* answerAll(session, [unfinished]);
}

await pipeline(process.stdin.setEncoding("utf8"), serve, process.stdout);
