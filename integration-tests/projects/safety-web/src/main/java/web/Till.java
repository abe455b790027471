package web;

import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

@Service
class Till {
  @Transactional(propagation = Propagation.MANDATORY)
  public void pay() {}
}
