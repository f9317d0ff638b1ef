"""Every reporter: text, JSON, JUnit and HTML."""
