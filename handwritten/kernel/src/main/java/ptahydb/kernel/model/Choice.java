package ptahydb.kernel.model;

/** One of the values a setting takes from a fixed list. The generated enums implement it. */
public interface Choice {
  /** The word a source writes, in lower case. */
  String spelling();

  /** The name YDB's API gives the value, or its number where the API has only numbers. */
  String nativeName();
}
