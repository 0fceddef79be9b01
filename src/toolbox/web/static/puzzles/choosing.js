// The player's rating, and the exercise that comes next.

const FIRST_RATING = 800;
/** How far a puzzle of one's own rating moves it is half of K, which falls as the rating settles. */
const K = { first: 200, least: 32 };
/** A failed exercise comes back after this many others, or this much time. */
const REST = { attempts: 5, ms: 60 * 60 * 1000 };

/**
 * By Elo's formula. A puzzle counts the first time only, since its answer is then known.
 * @param {Attempt[]} attempts the oldest first
 */
export function ratingAfter(attempts) {
  const seen = new Set();
  let own = FIRST_RATING;
  for (const { key, rating, solved } of attempts) {
    if (rating === null || seen.has(key)) continue;
    seen.add(key);
    const expected = 1 / (1 + 10 ** ((rating - own) / 400));
    own += Math.max(K.least, K.first / Math.sqrt(seen.size)) * (Number(solved) - expected);
  }
  return Math.round(own);
}

/**
 * The last attempt at each exercise, with how many have followed it.
 * @param {Attempt[]} attempts
 */
export const latestOf = (attempts) =>
  new Map(attempts.map((attempt, index) => [attempt.key, { ...attempt, since: attempts.length - 1 - index }]));

/**
 * A failed exercise that is due; or else a new one, which in a rated set is the nearest to the player's
 * rating; or else the failed one that has waited longest. A rated set then goes on with solved ones.
 * @param {Exercise[]} exercises
 * @param {Attempt[]} attempts the oldest first
 * @param {boolean} isRated
 * @returns {Exercise | undefined}
 */
export function chooseNext(exercises, attempts, isRated) {
  const latest = latestOf(attempts);
  const tried = exercises
    .flatMap((exercise) => {
      const attempt = latest.get(exercise.key);
      return attempt ? { ...attempt, exercise } : [];
    })
    .sort((a, b) => b.since - a.since);
  const failed = tried.filter(({ solved }) => !solved);
  const due = failed.find(({ since, time }) => since >= REST.attempts || Date.now() - time >= REST.ms);
  const fresh = exercises.filter(({ key }) => !latest.has(key));
  const rating = ratingAfter(attempts);
  const distance = (/** @type {Exercise} */ { task }) => Math.abs((task?.rating ?? 0) - rating);
  if (isRated) fresh.sort((a, b) => distance(a) - distance(b));
  return due?.exercise ?? fresh[0] ?? (isRated ? tried[0] : failed[0])?.exercise;
}
