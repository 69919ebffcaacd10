from catlab.apps import ItemBank, Site

Site(ItemBank).servable()
