package ptahydb.plugin.wire;

import static java.util.stream.Collectors.joining;
import static ptahydb.kernel.Reason.term;

import com.google.errorprone.annotations.CompileTimeConstant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.engine.embedding.Generation;
import ptahydb.engine.embedding.Location;
import ptahydb.engine.embedding.Metric;
import ptahydb.engine.embedding.Source;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.wire.EmbeddingKey;
import ptahydb.wire.EmbeddingLocation;
import ptahydb.wire.EmbeddingNames;
import ptahydb.wire.EmbeddingSource;
import ptahydb.wire.EmbeddingSpec;
import ptahydb.wire.EmbeddingTarget;
import ptahydb.wire.Reference;

/** The contract's description of a generation, in the provider's terms. */
public final class EmbeddingSpecs {
  private EmbeddingSpecs() {}

  /** Not yet checked against what YDB can hold. */
  public static Generation unchecked(EmbeddingSpec spec) {
    EmbeddingTarget target = spec.getTarget();
    boolean ownsTable = target.getLayout() == EmbeddingTarget.Layout.OWN_TABLE;
    need(
        ownsTable
            || (target.getLayout() == EmbeddingTarget.Layout.SOURCE_COLUMNS && !spec.getChunked()),
        "a layout that can hold its rows");
    need(!ownsTable || !spec.getNames().getOwnershipMark().isEmpty(), "the mark of its table");
    need(target.getDimension() > 0, "a dimension");
    Metric metric =
        switch (target.getMetric()) {
          case COSINE, L2, INNER_PRODUCT -> Metric.valueOf(target.getMetric().name());
          case METRIC_UNSPECIFIED, UNRECOGNIZED ->
              throw Refusal.invalid("the generation needs a metric");
        };
    return new Generation(
        source(spec.getSource()),
        location(spec.getGeneration(), target.getTable(), target.getColumn(), spec.getNames()),
        ownsTable,
        target.getRepresentation(),
        metric,
        target.getDimension(),
        target.getIndexMethod(),
        target.getIndexOptionsMap());
  }

  public static Generation generation(EmbeddingSpec spec) {
    return unchecked(spec).validate();
  }

  public static Source source(EmbeddingSource source) {
    need(
        source.getKeyFieldsCount() > 0 && source.getInputFieldsCount() > 0, "key and input fields");
    return new Source(
        path(source.getTable()),
        List.copyOf(source.getKeyFieldsList()),
        List.copyOf(source.getInputFieldsList()),
        Optional.of(source.getVersionField()).filter(field -> !field.isEmpty()),
        source.getFilter());
  }

  public static Location location(EmbeddingLocation at) {
    return location(at.getGeneration(), at.getTable(), at.getColumn(), at.getNames());
  }

  private static Location location(
      String generation, Reference table, String column, EmbeddingNames names) {
    need(!generation.isEmpty() && !column.isEmpty(), "an identity and a column");
    return new Location(
        generation,
        path(table),
        column,
        names.getIndex(),
        names.getOwnershipMark(),
        names.getColumnComment());
  }

  /** A specification may write a directory with slashes around it, and a name with a directory. */
  public static SchemePath path(Reference table) {
    need(!table.getName().isBlank(), "its tables");
    return SchemePath.of(
        Stream.of((table.getSchema().strip() + "/" + table.getName().strip()).split("/", -1))
            .filter(element -> !element.isEmpty())
            .collect(joining("/")));
  }

  public static EmbeddingKey key(List<String> components) {
    return EmbeddingKey.newBuilder().addAllComponents(components).build();
  }

  public static List<List<String>> keys(List<EmbeddingKey> keys) {
    return keys.stream().map(key -> List.copyOf(key.getComponentsList())).toList();
  }

  private static void need(boolean holds, @CompileTimeConstant String what) {
    if (!holds) {
      throw Refusal.invalid("the generation needs %s", term(what));
    }
  }
}
