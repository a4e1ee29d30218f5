package ptahydb.database.store;

import com.google.protobuf.Message;
import java.util.function.Consumer;
import ptahydb.generated.Store;

/**
 * The records of one store. The stored form is the contract's own message, which this package knows
 * only by the field names in the spec.
 *
 * @param check refuses a record that the contract would
 */
public record RecordKind<M extends Message>(Store store, M prototype, Consumer<M> check) {}
