package ptahydb.plugin.wire;

import com.google.protobuf.ByteString;
import java.util.List;
import java.util.Optional;
import ptahydb.engine.family.workload.PoolRules;
import ptahydb.generated.Identity;
import ptahydb.kernel.Memo;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.model.Shape;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Json;
import ptahydb.wire.ComparisonIdentity;
import ptahydb.wire.Envelope;
import ptahydb.wire.NormalizedValue;
import ptahydb.wire.ValueModel;

/**
 * Values and operations as the host carries them. What comes back is checked from its payload: a
 * saved plan may have been edited, and no receipt stands in for the payload.
 */
public final class Envelopes {
  /** The host sends each value in several calls, and most indexes have one payload. */
  private static final Memo<List<Object>, State<?>> STATES = new Memo<>();

  private static final int MAX_KEPT_BYTES = 8 << 10;

  /** What a payload holds, and its one spelling. */
  private record State<T>(T value, ByteString canonical) {}

  private Envelopes() {}

  /** A desired or an observed value. A read passes its database, and a source an empty one. */
  public static <T> Envelope of(
      ModelValue<T> value, Representation representation, String database) {
    Declaration payload = Binder.encode(value.rules().model().shape(), value.value());
    return envelope(value.rules(), representation, value.subject(), database, payload).build();
  }

  /** A change or an operation, bound to the database context of the value it came from. */
  public static <T> NormalizedValue of(
      String id, Operation<T> operation, Representation representation, Envelope origin) {
    Declaration payload = Payloads.of(operation);
    var envelope = envelope(operation.rules(), representation, operation.subject(), "", payload);
    if (origin.hasContext()) {
      envelope.setContext(origin.getContext());
    }
    return Assessments.assess(
        receipt(id, envelope.build(), representation).toBuilder(), operation, representation);
  }

  /** The receipt of an envelope whose payload is in its one spelling, as those made here are. */
  public static NormalizedValue receipt(
      String id, Envelope envelope, Representation representation) {
    return NormalizedValue.newBuilder()
        .setId(id)
        .setValue(envelope)
        .setNormalizedOwner(envelope.getOwner().toBuilder().clearDisplayName())
        .setCanonicalFormat(model(envelope, representation).getCanonicalFormat())
        .setCanonicalProjection(envelope.getPayload())
        .addAllRequiredObjects(
            required(
                ValueModels.rules(envelope.getKind(), representation), envelope, representation))
        .build();
  }

  /** The resource pool that a selection keeps with the value. */
  private static <T> List<ComparisonIdentity> required(
      FamilyRules<T> rules, Envelope envelope, Representation representation) {
    return rules.pool().stream()
        .filter(_ ->
            representation == Representation.DESIRED || representation == Representation.OBSERVED)
        .map(pool -> pool.resolvedIn(state(rules, envelope, representation)))
        .map(name -> Identities.identity(PoolRules.named(name)))
        .toList();
  }

  /** Validates an envelope of any representation, and respells nothing but its payload. */
  public static NormalizedValue normalize(
      String id, Envelope envelope, Representation representation) {
    if (representation == Representation.DESIRED || representation == Representation.OBSERVED) {
      ByteString payload = canonical(value(envelope, representation), envelope, representation);
      return receipt(id, envelope.toBuilder().setPayload(payload).build(), representation);
    }
    Operation<?> operation = operation(envelope, representation);
    ByteString payload = of(id, operation, representation, envelope).getValue().getPayload();
    NormalizedValue receipt =
        receipt(id, envelope.toBuilder().setPayload(payload).build(), representation);
    return Assessments.assess(receipt.toBuilder(), operation, representation);
  }

  public static ModelValue<?> value(Envelope envelope, Representation representation) {
    return value(ValueModels.rules(envelope.getKind(), representation), envelope, representation);
  }

  /** A value with a receipt, which must be the receipt this provider gives it. */
  public static <T> ModelValue<T> value(
      FamilyRules<T> rules, NormalizedValue received, Representation representation) {
    ModelValue<T> value = value(rules, received.getValue(), representation);
    if (!canonical(value, received.getValue(), representation)
            .equals(received.getCanonicalProjection())
        || !Identities.subject(received.getNormalizedOwner()).equals(value.subject())) {
      throw forged(value.subject());
    }
    return value;
  }

  public static <T> ModelValue<T> value(
      FamilyRules<T> rules, Envelope envelope, Representation representation) {
    Subject subject = subject(rules, envelope, representation);
    T state = Refusal.concerning(subject, () -> state(rules, envelope, representation));
    String database = envelope.getContext().getDatabase();
    var value =
        new ModelValue<>(
            rules,
            subject,
            database.isEmpty()
                ? state
                : Refusal.concerning(subject, () -> rules.within(database, state)));
    if (representation == Representation.DESIRED) {
      value.creation().validate();
    }
    return value;
  }

  private static <T> T state(
      FamilyRules<T> rules, Envelope envelope, Representation representation) {
    Shape<T> shape = rules.model().shape();
    return kept(shape, envelope, representation)
        .map(State::value)
        .orElseGet(() -> Payloads.state(shape, representation, payload(envelope)));
  }

  /**
   * The payload of a value that was read from an envelope, whose database may have respelled it.
   */
  @SuppressWarnings("ReferenceEquality") // Only a shortcut: an equal value gives the same bytes.
  private static <T> ByteString canonical(
      ModelValue<T> value, Envelope origin, Representation representation) {
    return kept(value.rules().model().shape(), origin, representation)
        .filter(sent -> sent.value() == value.value())
        .map(State::canonical)
        .orElseGet(() -> of(value, representation, "").getPayload());
  }

  /** Nothing for a large payload, which would hold memory for the rest of the command. */
  @SuppressWarnings("unchecked") // The key holds the shape, whose record the state is.
  private static <T> Optional<State<T>> kept(
      Shape<T> shape, Envelope envelope, Representation representation) {
    if (envelope.getPayload().size() > MAX_KEPT_BYTES) {
      return Optional.empty();
    }
    return Optional.of(
        (State<T>)
            STATES.of(
                List.of(shape, representation, envelope.getPayload()),
                _ -> {
                  T value = Payloads.state(shape, representation, payload(envelope));
                  return new State<>(value, bytes(Binder.encode(shape, value)));
                }));
  }

  /** A change or an operation with a receipt, which must be the receipt this provider gives it. */
  public static Operation<?> operation(NormalizedValue received, Representation representation) {
    Operation<?> operation = operation(received.getValue(), representation);
    NormalizedValue ours = of(received.getId(), operation, representation, received.getValue());
    if (!ours.getCanonicalProjection().equals(received.getCanonicalProjection())
        || !ours.getChangeSemantics().equals(received.getChangeSemantics())
        || !ours.getOperationSemantics().equals(received.getOperationSemantics())) {
      throw forged(operation.subject());
    }
    return operation;
  }

  public static Operation<?> operation(Envelope envelope, Representation representation) {
    return operation(
        ValueModels.rules(envelope.getKind(), representation), envelope, representation);
  }

  private static <T> Operation<T> operation(
      FamilyRules<T> rules, Envelope envelope, Representation representation) {
    Subject subject = subject(rules, envelope, representation);
    Operation<T> operation =
        Refusal.concerning(
            subject, () -> Payloads.operation(rules, subject, representation, payload(envelope)));
    operation.validate();
    return operation;
  }

  private static Subject subject(
      FamilyRules<?> rules, Envelope envelope, Representation representation) {
    ValueModel model = ValueModels.of(rules, representation);
    Subject subject = Identities.subject(envelope.getOwner());
    if (!envelope.getProviderId().equals(Identity.ID)
        || !envelope.getKind().equals(model.getKind())
        || !envelope.getDefinitionSha256().equals(model.getDefinitionSha256())
        || envelope.getSchemaVersion() != model.getSchemaVersion()
        || !envelope.getEncoding().equals(model.getEncoding())) {
      throw Refusal.invalid(
          "%s was written for another definition of its model; plan it again with this provider",
          subject);
    }
    String kind = rules.model().ownerKind();
    boolean part = kind.equals(Subject.COLUMN) || kind.equals(Subject.INDEX);
    if (!subject.kind().equals(kind) || subject.isPart() != part) {
      throw Refusal.invalid("%s cannot own a value of %s", subject, Reason.name(model.getKind()));
    }
    return subject;
  }

  private static ValueModel model(Envelope envelope, Representation representation) {
    return ValueModels.of(ValueModels.rules(envelope.getKind(), representation), representation);
  }

  private static Declaration payload(Envelope envelope) {
    return Json.read(envelope.getPayload().toByteArray());
  }

  private static Envelope.Builder envelope(
      FamilyRules<?> rules,
      Representation representation,
      Subject subject,
      String database,
      Declaration payload) {
    ValueModel model = ValueModels.of(rules, representation);
    return Envelope.newBuilder()
        .setProviderId(Identity.ID)
        .setKind(model.getKind())
        .setSchemaVersion(model.getSchemaVersion())
        .setEncoding(model.getEncoding())
        .setDefinitionSha256(model.getDefinitionSha256())
        .setOwner(Identities.reference(subject, database))
        .setPayload(bytes(payload));
  }

  private static ByteString bytes(Declaration payload) {
    return ByteString.copyFrom(Json.write(payload));
  }

  private static Refusal forged(Subject subject) {
    return Refusal.invalid("the receipt of %s is not the one its payload has", subject);
  }
}
