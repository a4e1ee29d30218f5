package ptahydb.kernel.model;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import ptahydb.kernel.Requirement;
import ptahydb.kernel.SchemePath;

/** One file of {@code spec/models}: a record's shape, where it lives, and its names on the wire. */
public record Model<T>(
    String kind,
    String noun,
    String displayName,
    Placement placement,
    String ownerKind,
    Shape<T> shape,
    Optional<Requirement> requires,
    Optional<Scope> scope,
    Optional<Standalone> standalone,
    List<Definition> definitions) {

  public enum Placement {
    /** A standalone object at a path of the scheme. */
    PATH,
    /** Settings that the host carries on a table, a column or an index. */
    FACET,
    /** What the host compares itself; only operations carry it. */
    STEP
  }

  public enum Representation {
    DESIRED,
    OBSERVED,
    CHANGE,
    OPERATION
  }

  /** How selectors, grants and not-described headers name a standalone object's kind. */
  public record Scope(String selector, String grant, String header) {}

  /**
   * How YDB has a kind of object that a source declares on its own.
   *
   * @param keywords what follows CREATE in YQL
   * @param databaseWide whether it has a name in the database, and no path
   * @param keptWhenOmitted whether a source that leaves one out leaves it as it is
   */
  public record Standalone(String keywords, boolean databaseWide, boolean keptWhenOmitted) {}

  /** A representation's kind, its canonical definition and that definition's SHA-256. */
  public record Definition(
      Representation representation, String kind, String json, String digest) {}

  /** Whether a value is all of its owner, as a topic or a column is and a table's TTL is not. */
  public boolean isWhole() {
    return placement == Placement.PATH || kind.endsWith("/" + ownerKind);
  }

  public boolean isDatabaseWide() {
    return standalone.filter(Standalone::databaseWide).isPresent();
  }

  /** The start of a statement on a standalone object, such as {@code DROP TOPIC `events`}. */
  public String statement(String verb, SchemePath path) {
    return verb + " " + standalone.orElseThrow().keywords() + " " + path.yql();
  }

  public Definition definition(Representation representation) {
    for (Definition definition : definitions) {
      if (definition.representation() == representation) {
        return definition;
      }
    }
    throw new NoSuchElementException(kind + " has no " + representation);
  }
}
