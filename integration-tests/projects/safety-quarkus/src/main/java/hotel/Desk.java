package hotel;

import jakarta.transaction.Transactional;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;

@Path("/desk")
public class Desk {
  @GET
  public String sign() {
    return "open";
  }

  @POST
  @Path("/{name}")
  @Transactional
  public void checkIn(@PathParam("name") String name) {
    Guest guest = new Guest();
    guest.name = name;
    guest.persist();
  }
}
