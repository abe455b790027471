package servers;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import de.bwaldvogel.mongo.MongoServer;
import de.bwaldvogel.mongo.backend.memory.MemoryBackend;
import org.bson.Document;

/** A database on Netty, of which no field keeps more than the address. */
final class Documents {
  private static final String ADDRESS =
      new MongoServer(new MemoryBackend()).bindAndGetConnectionString();

  private Documents() {}

  static void put(String word) {
    try (MongoClient client = MongoClients.create(ADDRESS)) {
      client.getDatabase("d").getCollection("words").insertOne(new Document("word", word));
    }
  }

  static String take() {
    try (MongoClient client = MongoClients.create(ADDRESS)) {
      return client.getDatabase("d").getCollection("words").find().first().getString("word");
    }
  }
}
