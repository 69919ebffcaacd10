from catlab.apps import serve

serve("one_cat")
