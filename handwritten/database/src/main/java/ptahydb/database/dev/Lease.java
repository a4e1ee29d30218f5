package ptahydb.database.dev;

/** A dev database that this process makes and must remove. */
interface Lease {
  /** Makes the database and gives its address. */
  String provide();

  /** Removes whatever {@link #provide} made of it, which may be nothing, or refuses. */
  void remove();
}
