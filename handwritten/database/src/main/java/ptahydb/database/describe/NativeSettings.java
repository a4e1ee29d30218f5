package ptahydb.database.describe;

import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.Choice;
import ptahydb.kernel.model.CompoundType;
import ptahydb.kernel.model.ReadReplicas;
import ptahydb.kernel.model.ScalarType;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.model.Shape;
import ptahydb.kernel.model.ValueType;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.wire.ydb.table.ReadReplicasSettings;

/**
 * Moves settings between a record and a message of YDB, along the spec's native paths. A read goes
 * through the binder, so a held value obeys the bounds a declared one does.
 */
public final class NativeSettings {
  private NativeSettings() {}

  public static <T> T read(Shape<T> shape, Message message) {
    return read(shape, shape.settings(), message);
  }

  /** Reads those of a model's settings whose paths start at this message. */
  static <T> T read(Shape<T> shape, List<Setting<T, ?>> settings, Message message) {
    return Binder.bindHeld(shape, declaration(settings, message));
  }

  private static Declaration declaration(List<? extends Setting<?, ?>> settings, Message message) {
    List<Entry> entries = new ArrayList<>();
    for (Setting<?, ?> setting : settings) {
      setting.facts().nativePaths().stream()
          .flatMap(path -> at(setting.type(), message, path).stream())
          .findFirst()
          .filter(value -> settings.stream().noneMatch(other -> isChoiceOf(other, setting, value)))
          .ifPresent(value -> entries.add(new Entry(setting.key(), value)));
    }
    return Declaration.mapping(entries);
  }

  /** Two choices may share a field, as a vector index's distance and similarity do. */
  private static boolean isChoiceOf(Setting<?, ?> other, Setting<?, ?> reading, Declaration value) {
    return other.facts().nativePaths().equals(reading.facts().nativePaths())
        && other.type() instanceof ScalarType.OneOf<?> type
        && type.choices().stream()
            .anyMatch(choice -> Declaration.text(choice.nativeName()).equals(value))
        && !other.equals(reading);
  }

  private static Optional<Declaration> at(ValueType<?> type, Message message, String path) {
    String[] steps = path.split("\\.", 2);
    FieldDescriptor field = field(message, steps[0]);
    if (field.isRepeated()) {
      List<?> items = (List<?>) message.getField(field);
      return Optional.of(
          Declaration.sequence(items.stream().map(item -> item(type, field, item)).toList()));
    }
    Object value = message.getField(field);
    if (steps.length > 1) {
      return message.hasField(field) ? at(type, (Message) value, steps[1]) : Optional.empty();
    }
    // YDB's zero means "not set", except for a setting that can really be zero.
    boolean zeroCounts = type instanceof ScalarType.Period period && period.min().isZero();
    boolean zero =
        value instanceof Message nested
            ? nested.getSerializedSize() == 0
            : !message.hasField(field);
    return zero && !zeroCounts ? Optional.empty() : Optional.of(item(type, field, value));
  }

  private static Declaration item(ValueType<?> type, FieldDescriptor field, Object value) {
    if (type instanceof CompoundType.Named<?> named) {
      return declaration(named.shape().settings(), (Message) value);
    }
    if (type instanceof CompoundType.Words<?> words) {
      return item(words.word(), field, value);
    }
    return Declaration.text(
        switch (value) {
          case com.google.protobuf.Duration period ->
              Duration.ofSeconds(period.getSeconds(), period.getNanos()).toString();
          // YDB keeps the fraction of a time that a client of its API sets; YQL cannot state one.
          case Timestamp time -> Instant.ofEpochSecond(time.getSeconds()).toString();
          case ReadReplicasSettings replicas ->
              (replicas.hasAnyAzReadReplicasCount()
                      ? new ReadReplicas(false, replicas.getAnyAzReadReplicasCount())
                      : new ReadReplicas(true, replicas.getPerAzReadReplicasCount()))
                  .toString();
          case Integer count when type instanceof ScalarType.Period period ->
              Duration.of(Integer.toUnsignedLong(count), period.precision()).toString();
          case EnumValueDescriptor constant -> spelling(type, constant.getName());
          default -> spelling(type, value.toString());
        });
  }

  /** A value the spec does not list keeps YDB's name, which the binder then refuses. */
  private static String spelling(ValueType<?> type, String nativeName) {
    if (!(type instanceof ScalarType.OneOf<?> oneOf)) {
      return nativeName;
    }
    return oneOf.choices().stream()
        .filter(choice -> choice.nativeName().equals(nativeName))
        .map(Choice::spelling)
        .findAny()
        .orElse(nativeName);
  }

  /** Sets the fields of a request, for what YQL has no statement for. */
  public static <T> void write(List<Setting<T, ?>> settings, T record, Message.Builder message) {
    for (Setting<T, ?> setting : settings) {
      setting
          .in(record)
          .ifPresent(value ->
              write(setting.type(), value, message, setting.facts().nativePaths().getFirst()));
    }
  }

  private static void write(ValueType<?> type, Object value, Message.Builder message, String path) {
    String[] steps = path.split("\\.", 2);
    FieldDescriptor field = field(message.getDefaultInstanceForType(), steps[0]);
    if (steps.length > 1) {
      write(type, value, message.getFieldBuilder(field), steps[1]);
    } else {
      message.setField(field, nativeValue(type, field, value));
    }
  }

  private static Object nativeValue(ValueType<?> type, FieldDescriptor field, Object value) {
    return switch (value) {
      case Choice choice -> field.getEnumType().findValueByName(choice.nativeName());
      case Boolean on when type.equals(ScalarType.Toggle.SWITCH) ->
          field.getEnumType().findValueByName(ScalarType.Toggle.SWITCH.format(on));
      case Duration period when type instanceof ScalarType.Period unit ->
          (int) period.dividedBy(unit.precision().getDuration());
      case Long count when field.getJavaType() == FieldDescriptor.JavaType.INT -> count.intValue();
      case ReadReplicas(boolean perZone, long count) ->
          (perZone
                  ? ReadReplicasSettings.newBuilder().setPerAzReadReplicasCount(count)
                  : ReadReplicasSettings.newBuilder().setAnyAzReadReplicasCount(count))
              .build();
      default -> value;
    };
  }

  private static FieldDescriptor field(Message message, String name) {
    return Optional.ofNullable(message.getDescriptorForType().findFieldByName(name))
        .orElseThrow(() -> new IllegalStateException("the spec names no native field: " + name));
  }
}
