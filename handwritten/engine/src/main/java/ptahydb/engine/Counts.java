package ptahydb.engine;

import java.util.List;
import java.util.stream.Stream;
import ptahydb.generated.Metric;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.source.Declaration;

/** What a value adds to the metrics of {@code schema stats}, as its model's spec says. */
public final class Counts {

  private Counts() {}

  public static List<Metric> of(Model<?> model) {
    return Stream.of(Metric.values()).filter(metric -> metric.kind().equals(model.kind())).toList();
  }

  public static <T> long count(Metric metric, ModelValue<T> value) {
    if (metric.byRule()) {
      return value.rules().count(value.value());
    }
    Stream<Declaration> found =
        Stream.of(Binder.encode(value.rules().model().shape(), value.value()));
    for (String key : metric.per()) {
      found =
          found
              .flatMap(holder -> Binder.mapping(holder).get(key).stream())
              .flatMap(stated ->
                  stated instanceof Declaration.Sequence list
                      ? list.items().stream()
                      : Stream.of(stated));
    }
    return found
        .filter(one ->
            metric.only().isEmpty()
                || (one instanceof Declaration.Scalar scalar
                    && scalar.text().equals(metric.only())))
        .count();
  }
}
