package ptahydb.kernel;

/** Something a {@link Reason} may name: it holds no server text, declared value or credential. */
public interface Mention {
  String mention();
}
