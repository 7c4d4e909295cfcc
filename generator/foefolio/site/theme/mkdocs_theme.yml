locale: en
logo: null
