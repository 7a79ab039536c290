package contact
