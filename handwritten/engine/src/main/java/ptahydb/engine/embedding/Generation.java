package ptahydb.engine.embedding;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import ptahydb.engine.table.IndexRules;
import ptahydb.generated.IndexKind;
import ptahydb.generated.IndexOptions;
import ptahydb.generated.YdbIndex;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.type.Stored;

/**
 * What YDB needs to know of a generation's specification.
 *
 * @param ownsTable whether its vectors are in a table of its own, one row for each chunk
 * @param indexMethod blank for no index
 */
public record Generation(
    Source source,
    Location location,
    boolean ownsTable,
    String representation,
    Metric metric,
    int dimension,
    String indexMethod,
    Map<String, String> indexOptions) {
  private static final String FLOAT = "float";

  /** What {@code Knn::ToBinaryStringFloat} writes after the elements. */
  private static final byte FLOAT_TAG = 1;

  /** Refuses what no YDB can hold. */
  @CanIgnoreReturnValue
  public Generation validate() {
    if (!representation.strip().equalsIgnoreCase(FLOAT)) {
      throw Refusal.unsupported(
          "YDB keeps a generation's vectors as floats; set target.representation to %s, not %s",
          name(FLOAT), name(representation));
    }
    source.table().validate();
    location.table().validate();
    boolean oneTable = source.table().equals(location.table());
    if (ownsTable && oneTable) {
      throw Refusal.invalid(
          "the generation's own table would be its source %s, and goes when it is retired; name another",
          source.table());
    }
    for (String column : location.columns()) {
      if (source.key().contains(column) || (oneTable && source.fields().contains(column))) {
        throw Refusal.invalid("the generation would write column %s, which it reads", name(column));
      }
    }
    var _ = source.condition();
    var _ = index();
    return this;
  }

  public Optional<YdbIndex> index() {
    IndexKind kind = IndexKind.VECTOR_KMEANS_TREE;
    if (indexMethod.isBlank()) {
      return Optional.empty();
    }
    if (!indexMethod.strip().equalsIgnoreCase(kind.spelling())) {
      throw Refusal.unsupported(
          "YDB's vector index is %s, not %s", term(kind.spelling()), name(indexMethod));
    }
    List<String> taken = List.of(IndexOptions.LEVELS.key(), IndexOptions.CLUSTERS.key());
    List<Declaration.Entry> options = new ArrayList<>();
    BiConsumer<String, String> add =
        (key, value) -> options.add(new Declaration.Entry(key, Declaration.text(value.strip())));
    add.accept(metric.option, metric.value);
    add.accept(IndexOptions.VECTOR_TYPE.key(), FLOAT);
    add.accept(IndexOptions.VECTOR_DIMENSION.key(), Integer.toString(dimension));
    new TreeMap<>(indexOptions)
        .forEach((written, value) -> {
          String key = written.strip().toLowerCase(Locale.ROOT);
          if (!taken.contains(key)) {
            throw Refusal.unsupported(
                "a %s index takes the options %s and %s, not %s",
                term(kind.spelling()), IndexOptions.LEVELS, IndexOptions.CLUSTERS, name(written));
          }
          add.accept(key, value);
        });
    YdbIndex index =
        IndexRules.with(
            IndexRules.of(location.index(), kind, List.of(location.column()), List.of()),
            Binder.bind(IndexOptions.SHAPE, Declaration.mapping(options)));
    IndexRules.INSTANCE.validate(Subject.index(location.table(), index.name()), index);
    return Optional.of(index);
  }

  /** A vector as YDB's Knn functions read it. Ptah's verification relies on it being finite. */
  public Stored stored(List<Float> vector) {
    if (vector.size() != dimension || !vector.stream().allMatch(Float::isFinite)) {
      throw Refusal.invalid("a vector takes %s finite numbers", number(dimension));
    }
    ByteBuffer bytes =
        ByteBuffer.allocate(vector.size() * Float.BYTES + 1).order(ByteOrder.LITTLE_ENDIAN);
    vector.forEach(bytes::putFloat);
    return new Stored.Bytes(bytes.put(FLOAT_TAG).array());
  }

  /** The elements of a stored vector of this many bytes. */
  public static int width(int bytes) {
    return (bytes - 1) / Float.BYTES;
  }
}
